"""What every roll touches. Each function that takes a `Db` is run as one transaction."""
