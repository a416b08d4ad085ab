"""What differs between operating systems: reading and saving files, and being told to stop.

A user's file is read however their editor saved it, and is written whole or not at all.
"""
