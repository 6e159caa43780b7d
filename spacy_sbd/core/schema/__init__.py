"""What the core and the code above it agree on. It is never compiled.

A `.pxd` here repeats the numbers of its `.py` for the compiler, and a test holds the two together.
"""
