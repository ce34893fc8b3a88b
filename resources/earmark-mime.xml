<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-earmark">
    <comment>Earmark study or pack</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="earmark"/>
    <glob pattern="*.earmark"/>
    <glob pattern="*.earpack"/>
  </mime-type>
</mime-info>
