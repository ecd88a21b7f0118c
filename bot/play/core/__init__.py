"""What every use case shares: the transaction, the caller, finding characters, rights and the log."""
