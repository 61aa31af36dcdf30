"""The walk-through: its steps, and the frame around them."""
