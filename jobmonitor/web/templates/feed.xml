<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>{{ feed_id }}</id>
  <title type="text">jobmonitor: {{ filters|join(', ') or 'new postings' }}</title>
  <updated>{{ updated }}</updated>
  <author><name>jobmonitor</name></author>
  <link rel="self" href="{{ origin }}{{ here() }}"/>
  <link href="{{ origin }}{{ url_for('jobs.search') }}"/>
  {% for id, posting in entries %}
  {% set page = origin ~ url_for('jobs.posting', source=posting.source, id=posting.id) %}
  {% set facts = [posting.company or posting.source, posting|places, posting|pay]|select|join(' · ') %}
  <entry>
    <id>{{ id }}</id>
    <title type="text">{{ posting.title or posting.id }}</title>
    <link href="{{ posting.url|web_link or page }}"/>
    <link rel="related" href="{{ page }}"/>
    <author><name>{{ posting.company or posting.source }}</name></author>
    <published>{{ posting.opened_at }}</published>
    <updated>{{ posting.opened_at }}</updated>
    <summary type="text">{{ facts }}</summary>
    <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">
      {%- for line in [facts] + (posting.description or '').splitlines() if line.strip() %}<p>{{ line }}</p>{% endfor -%}
    </div></content>
  </entry>
  {% endfor %}
</feed>
