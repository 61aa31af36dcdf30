"""What every layer uses: errors, limits, settings, ragged arrays, the cache and the runner."""
