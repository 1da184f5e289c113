"""What a screen reader has of a page: its live regions and its accessibility tree."""

import json

# A modal dialog makes all else inert. What was heard outlasts the loading of another page.
ANNOUNCEMENTS = """
new MutationObserver((changes) => {
  const heard = JSON.parse(sessionStorage.heard ?? "[]");
  for (const { type, target, addedNodes } of changes) {
    const region = (target.closest ? target : target.parentElement)?.closest("[aria-live], [role=log], [role=status]");
    if (!region?.checkVisibility() || document.readyState === "loading") continue;
    if (document.querySelector(":modal")?.contains(region) === false) continue;
    for (const node of type === "characterData" ? [target] : addedNodes) heard.push(node.textContent);
  }
  sessionStorage.heard = JSON.stringify(heard);
}).observe(document, { subtree: true, childList: true, characterData: true });
"""


class ScreenReader:
    """For a page in Chromium that runs `ANNOUNCEMENTS`."""

    def __init__(self, page):
        self._page, self._call = page, page.context.new_cdp_session(page).send

    @property
    def heard(self):
        """It waits for a page that is loading."""
        return json.loads(self._page.wait_for_function("() => sessionStorage.heard ?? '[]'").json_value())

    def controls(self, region):
        """By name, the buttons and closed groups that can be used there."""
        document = self._call("DOM.getDocument", {"depth": 0})["root"]["nodeId"]
        (found,) = self._nodes(nodeId=document, role="region", accessibleName=region)
        return {
            node["name"]["value"].strip(): node
            for role in ("button", "DisclosureTriangle", "DisclosureTriangleGrouped")
            for node in self._nodes(backendNodeId=found["backendDOMNodeId"], role=role)
            if not any(one["name"] in ("disabled", "expanded") and one["value"]["value"] for one in node["properties"])
        }

    def activate(self, node):
        """A double tap: the control gets a click, and no finger touches it."""
        element = self._call("DOM.resolveNode", {"backendNodeId": node["backendDOMNodeId"]})["object"]["objectId"]
        self._call(
            "Runtime.callFunctionOn", {"objectId": element, "functionDeclaration": "function () { this.click(); }"}
        )

    def _nodes(self, **query):
        return [node for node in self._call("Accessibility.queryAXTree", query)["nodes"] if not node["ignored"]]
