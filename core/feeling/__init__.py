"""The rules of Catch My Feeling."""
