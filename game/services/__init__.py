"""Every write. Each function is one transaction, unless it works in batches."""
