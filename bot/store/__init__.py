"""Tables, engines and transactions. Only this package knows how a use case is run."""
