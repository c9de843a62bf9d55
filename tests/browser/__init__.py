"""A package, so that the browser and its event loop go before the other tests run."""
