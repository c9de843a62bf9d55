"""The tests' selectors for Streamlit's private markup. An upgrade may change any of them."""

IDLE = '[data-test-script-state="notRunning"]'
STALE = '[data-stale="true"]'
LOADING = '[data-testid="stSkeleton"]'  # stands in for an element until its code has arrived
CHART = '[data-testid="stVegaLiteChart"]'
DATE_INPUT = '[data-testid="stDateInput"]'
MENU = '[data-testid="stPopoverBody"]'
OUR_HTML = ".stHtml, .stBidiComponent"
