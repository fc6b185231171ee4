import signal

# A shell starts a background job with Ctrl-C ignored, and Python then raises no KeyboardInterrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
