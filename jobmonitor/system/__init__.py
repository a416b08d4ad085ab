"""What differs between operating systems: reading and saving files, and being told to stop."""
