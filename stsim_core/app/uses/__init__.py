"""The map of one word's uses, which the Words and Word senses pages share."""
