"""From a user's file to a typed table, and on to a design matrix. pandas stays in here."""
