"""Seeded random Java programs whose output must be the same on every JVM and in every mode.

Read in this order: source (the tree of statements), scope (what code may use), expressions, statements, program.
runner compares the VMs and shrinks a program on which they disagree.
"""
