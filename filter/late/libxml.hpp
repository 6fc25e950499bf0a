// libxml2, for raw HTML, SVG and imports.
#pragma once

#include "filter/late/late.hpp"

#include <libxml/HTMLparser.h>
#include <libxml/HTMLtree.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>

namespace tabook {

TABOOK_LATE(TABOOK_LIBXML, htmlNodeDumpFormatOutput);
TABOOK_LATE(TABOOK_LIBXML, htmlReadMemory);
TABOOK_LATE(TABOOK_LIBXML, xmlBufferContent);
TABOOK_LATE(TABOOK_LIBXML, xmlBufferCreate);
TABOOK_LATE(TABOOK_LIBXML, xmlBufferFree);
TABOOK_LATE(TABOOK_LIBXML, xmlBufferSetAllocationScheme);
TABOOK_LATE(TABOOK_LIBXML, xmlCtxtGetLastError);
TABOOK_LATE(TABOOK_LIBXML, xmlCtxtReadMemory);
TABOOK_LATE(TABOOK_LIBXML, xmlDocGetRootElement);
TABOOK_LATE(TABOOK_LIBXML, xmlFreeDoc);
TABOOK_LATE(TABOOK_LIBXML, xmlFreeNode);
TABOOK_LATE(TABOOK_LIBXML, xmlFreeParserCtxt);
TABOOK_LATE(TABOOK_LIBXML, xmlNewParserCtxt);
TABOOK_LATE(TABOOK_LIBXML, xmlNodeDump);
TABOOK_LATE(TABOOK_LIBXML, xmlOutputBufferClose);
TABOOK_LATE(TABOOK_LIBXML, xmlOutputBufferCreateBuffer);
TABOOK_LATE(TABOOK_LIBXML, xmlReadMemory);
TABOOK_LATE(TABOOK_LIBXML, xmlRemoveProp);
TABOOK_LATE(TABOOK_LIBXML, xmlSAX2EntityDecl);
TABOOK_LATE(TABOOK_LIBXML, xmlStopParser);
TABOOK_LATE(TABOOK_LIBXML, xmlUnlinkNode);

} // namespace tabook
