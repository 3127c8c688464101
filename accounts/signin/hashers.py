from django.contrib.auth import hashers


class Argon2PasswordHasher(hashers.Argon2PasswordHasher):
    """OWASP's parameters, where Django's take 100 MiB. A hash names its own, so old ones work."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def must_update(self, encoded: str) -> bool:
        """An older hash is the stronger, and replacing it would sign out every other device."""
        return False
