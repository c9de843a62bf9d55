"""Rules, storage and files. Internal, and free of any screen."""
