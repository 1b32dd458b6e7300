from importlib import import_module

from django.contrib import admin
from django.contrib.auth.models import Group
from django.utils.translation import gettext_lazy as _
from rest_framework.authtoken.models import TokenProxy

from .models import AuditEntry
from .read_only import ReadOnlyAdmin

admin.site.site_header = admin.site.site_title = "Skillrung"
admin.site.index_title = _("Administration")

# Roles are not groups here, and a list of tokens would let an admin act as anyone with no trace.
for model, registered_by in ((Group, "django.contrib.auth.admin"), (TokenProxy, "rest_framework.authtoken.admin")):
    import_module(registered_by)
    if admin.site.is_registered(model):
        admin.site.unregister(model)


@admin.register(AuditEntry)
class AuditEntryAdmin(ReadOnlyAdmin):
    list_display = ["at", "action", "actor", "subject_type", "subject_id", "detail"]
    list_select_related = ["actor"]
    list_filter = ["at"]
    search_fields = ["action", "actor__name", "actor__email", "subject_type"]
    search_help_text = _("By action, by who did it, or by the type of its subject.")
    fields = ["at", "action", "actor", "subject_type", "subject_id", "detail"]
