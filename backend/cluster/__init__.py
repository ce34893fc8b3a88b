"""Running work on a Dask cluster. Dask is imported only when one is asked for."""
