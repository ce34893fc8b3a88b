"""Operations, audio, metrics and models. Model hosts import this, so it stays empty."""
