"""The NX side of the siemens-nx tools. It needs only NXOpen and the standard library."""
