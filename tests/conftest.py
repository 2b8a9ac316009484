import os

# The tests already use every core, and BLAS threads that spin on a busy core stall them all.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# They start the app many times, and each start would otherwise compile it again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
