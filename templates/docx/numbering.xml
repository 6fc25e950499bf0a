<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:numbering xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
{{#lists}}
<w:abstractNum w:abstractNumId="{{id}}">
{{#levels}}
<w:lvl w:ilvl="{{level}}">
<w:start w:val="{{start}}"/>
{{#ordered}}<w:numFmt w:val="decimal"/><w:lvlText w:val="%{{count}}."/>{{/ordered}}
{{^ordered}}<w:numFmt w:val="bullet"/><w:lvlText w:val="•"/>{{/ordered}}
<w:pPr><w:ind w:left="{{indent}}" w:hanging="360"/></w:pPr>
</w:lvl>
{{/levels}}
</w:abstractNum>
{{/lists}}
{{#lists}}
<w:num w:numId="{{id}}"><w:abstractNumId w:val="{{id}}"/></w:num>
{{/lists}}
</w:numbering>
