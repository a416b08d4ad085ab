"""Reading a user's list of companies, however it was typed or saved."""
