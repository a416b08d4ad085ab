"""Reading the dashboard's forms as a browser does."""


def sent_by(page, action):
    """The fields that the form with this action would send, untouched."""
    (form,) = page.css(f'form[action^="{action}"]')
    fields = {}
    for field in form.css("input:not([type=file])"):
        name, value = field.attrib["name"], field.attrib.get("value", "")
        if field.attrib["type"] != "checkbox":
            fields[name] = value
        elif "checked" in field.attrib:
            fields.setdefault(name, []).append(value)
    for field in form.css("select"):
        fields[field.attrib["name"]] = field.css("[selected]::attr(value)").get()
    for field in form.css("textarea"):
        fields[field.attrib["name"]] = field.css("::text").get("")
    return fields


def said(page):
    """The page's notices."""
    return " ".join("".join(page.css("main .notice ::text").getall()).split())
