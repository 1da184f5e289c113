import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the program sets it; more crawl on a busy machine
