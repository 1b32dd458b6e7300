from django.dispatch import Signal

# Sent inside the transaction that makes the change, with `actor`, `action`, `user` and `detail`.
# The audit trail is a higher layer, so the site connects it in skillrung/apps.py.
account_changed = Signal()
