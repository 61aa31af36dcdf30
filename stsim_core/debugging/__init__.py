"""Questions about one sense choice: who disagrees, why not another sense, and what if."""
