from typing import Any

from django.core.management import call_command
from django.db import migrations


def create_cache_table(apps: Any, editor: Any) -> None:
    # By name, so that it is there even for a site that starts with Redis and later does without.
    call_command("createcachetable", "cache", database=editor.connection.alias, verbosity=0)


class Migration(migrations.Migration):
    operations = [migrations.RunPython(create_cache_table, migrations.RunPython.noop)]
