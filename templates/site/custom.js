// Your own script for the site. It is published only once you have changed this file.
// The manual's page on themes describes the events that it can listen for:
// tabook:section, tabook:ending, tabook:answer and tabook:sheet.
//
// document.addEventListener("tabook:section", ({ detail }) => console.log(detail.number, detail.title));
