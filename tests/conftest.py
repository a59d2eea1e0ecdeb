from hypothesis import HealthCheck, settings

# Seeded, so that a failure repeats; no deadlines, as machines are noisy.
settings.register_profile(
    "headrace", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("headrace")
