"""Boards that change at random, with the truth known: do the history and the alerts match it?"""
