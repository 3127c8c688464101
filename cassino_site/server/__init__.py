"""The ASGI front. Django has few threads, so nothing that only waits may hold one."""
