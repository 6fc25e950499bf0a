"""Does a copy editor's work in LibreOffice.

Standard input is a JSON list of jobs. Each opens the file `from`, takes its `steps`, and saves it as `to`. A step finds
some words, and then has `type` (in their place, or `after` them; a line end is the Enter key), `italic` or `comment`.
"""
import json
import subprocess
import sys
import tempfile
import time
import uuid

import uno
from com.sun.star.awt.FontSlant import ITALIC
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.text.ControlCharacter import PARAGRAPH_BREAK


def connect(office, address):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    while office.poll() is None:
        try:
            context = resolver.resolve(f"uno:{address}StarOffice.ComponentContext")
            return context.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", context)
        except NoConnectException:
            time.sleep(0.2)
    sys.exit("LibreOffice did not start")


def take(step, document):
    search = document.createSearchDescriptor()
    search.SearchString = step["find"]
    search.SearchCaseSensitive = True
    found = document.findFirst(search)
    if found is None:
        sys.exit(f"the document has no {step['find']!r}")
    text = found.getText()
    cursor = text.createTextCursorByRange(found)
    if "comment" in step:
        comment = document.createInstance("com.sun.star.text.textfield.Annotation")
        comment.Author = "Editor"
        comment.Content = step["comment"]
        text.insertTextContent(cursor, comment, True)
    if "italic" in step:
        cursor.CharPosture = ITALIC
    if "after" in step:
        cursor.collapseToEnd()
    if "type" in step:
        first, *others = step["type"].split("\n")
        posture = cursor.CharPosture
        text.insertString(cursor, first, True)
        if first and cursor.CharPosture != posture:  # the keyboard keeps it, but not this call in every version
            cursor.CharPosture = posture
        cursor.collapseToEnd()
        for line in others:
            text.insertControlCharacter(cursor, PARAGRAPH_BREAK, False)
            text.insertString(cursor, line, False)


def work(job, desktop):
    hidden = (PropertyValue(Name="Hidden", Value=True),)
    document = desktop.loadComponentFromURL(uno.systemPathToFileUrl(job["from"]), "_blank", 0, hidden)
    if not document.RecordChanges:
        sys.exit("tracking is off")
    for step in job.get("steps", []):
        take(step, document)
    kind = "writer_pdf_Export" if job["to"].endswith(".pdf") else "MS Word 2007 XML"
    document.storeToURL(uno.systemPathToFileUrl(job["to"]), (PropertyValue(Name="FilterName", Value=kind),))
    document.close(True)


def main():
    address = f"pipe,name=tabook-{uuid.uuid4().hex};urp;"
    with tempfile.TemporaryDirectory() as profile:
        flags = ["--headless", "--norestore", f"-env:UserInstallation=file://{profile}", f"--accept={address}"]
        with subprocess.Popen(["soffice", *flags]) as office:
            desktop = connect(office, address)
            try:
                for job in json.load(sys.stdin):
                    work(job, desktop)
            finally:
                desktop.terminate()


main()
