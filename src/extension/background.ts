// Opening the panel from this handler, and not through `openPanelOnActionClick`, is what grants
// activeTab. Nothing may be awaited before `open`, or the click no longer counts as a gesture.
chrome.action.onClicked.addListener(({ id: tabId }) => {
  if (tabId === undefined) return;
  void chrome.sidePanel.setOptions({ tabId, path: `panel.html?tab=${tabId}`, enabled: true });
  void chrome.sidePanel.open({ tabId });
  // A panel that is open already reads the page again. If there is none, no one answers.
  chrome.runtime.sendMessage({ tabId }).catch(() => {});
});
