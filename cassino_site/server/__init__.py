"""The ASGI front. Django runs in a few threads, so nothing that only waits may hold one."""
