"""What every pytest run loads."""
