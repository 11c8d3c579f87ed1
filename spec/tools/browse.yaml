title: Browser
doc: >-
  Drive a real browser through snapshots and refs. [The browser](../browser.md) explains set-up, targets and the limits.
  `page` names a tab and makes it the active one.
errors:
  driver_unavailable: Playwright's driver or Node.js is missing or does not start.
  browser_launch_failed: The browser did not start, or could not be attached to.
  profile_in_use: Another browser has that lasting profile open.
  browser_closed: The page or the browser closed or crashed.
  no_such_page: No tab has that name.
  page_limit: Eight tabs are open already.
  invalid_target: The target, selector or tab name is malformed.
  element_not_found: The selector matches nothing.
  stale_ref: The ref's element is gone, or belongs to another tab.
  ambiguous_target: The target matches several elements.
  dialog_open: A dialog blocks the page until `browse_dialog` answers it.
  dialog_missing: No dialog is open.
  navigation_failed: The network failed. An HTTP error status is no failure.
  script_error: The expression threw an error.
  execution_context_destroyed: The page navigated while the call ran.
  file_not_found: A file to upload does not exist.
  protocol_error: The browser reported some other failure.
tools:
  browse_status:
    summary: Say what is installed and which tabs are open.
    effects: &looks {read_only: true, open_world: false}
  browse_open:
    summary: Open a URL in a browser; returns the start of its snapshot.
    effects: &moves {read_only: false, destructive: false, open_world: true}
    params:
      url: &url {type: string, max: 4000}
      page: {type: string, summary: Tab name.}
      browser: {type: string, enum: [chromium, firefox, webkit], default: chromium, hidden: true}
      headless: {type: boolean, doc: "True by default. Like `browser` and `cdp_url`, it counts only when the browser starts."}
      cdp_url: {type: string, max: 500, hidden: true, doc: Attach to a running Chromium at this debugging address.}
      profile: {type: string, max: 40, hidden: true, doc: "The name of a [lasting profile](../browser.md#lasting-profiles), if the user has allowed those."}
      viewport:
        type: object
        doc: 1440 by 900 by default.
        params:
          width: &side {type: integer, required: true, min: 1, max: 10000}
          height: *side
      wait_until: {type: string, enum: &states [load, domcontentloaded, networkidle, commit], default: domcontentloaded, hidden: true}
      timeout_ms: &t30 {type: integer, min: 1, max: 120000, default: 30000, hidden: true}
    errors: [driver_unavailable, browser_launch_failed, profile_in_use, navigation_failed, page_limit, path_denied]
  browse_snapshot:
    summary: Show the page's text and controls, with refs for the other browse tools.
    effects: &reads {read_only: true, open_world: true}
    params:
      selector: &selector {type: string, max: 2000, summary: CSS.}
      full: {type: boolean, default: false, summary: Add link addresses and long option lists.}
      offset: &offset {type: integer, min: 0, doc: Where the previous part said to go on.}
      max_chars: {type: integer, min: 1, max: 100000, hidden: true, doc: 9000 bytes by default.}
      page: &page {type: string, hidden: true}
      timeout_ms: &t15 {type: integer, min: 1, max: 120000, default: 15000, hidden: true}
    errors: [element_not_found]
  browse_read:
    summary: Read the rendered page.
    effects: *reads
    params:
      format: {type: string, enum: [markdown, text, html, links, table], default: markdown}
      selector: *selector
      offset: *offset
      max_chars: &chars {type: integer, min: 1, max: 200000, hidden: true, doc: 9000 bytes by default.}
      page: *page
      timeout_ms: *t15
    errors: [element_not_found]
  browse_click:
    summary: Click an element; returns what changed.
    effects: &acts {read_only: false, destructive: true, open_world: true}
    params:
      target: {type: string, required: true, min: 1, max: 2000, summary: 'A ref (e12), text, css=…, label=… or role=button[name="Save"].'}
      button: {type: string, enum: [left, right, middle]}
      click_count: {type: integer, min: 1, max: 3}
      modifiers: &modifiers {type: array, max: 4, items: {type: string, enum: [Alt, Control, Meta, Shift]}, hidden: true}
      position: &point
        type: object
        hidden: true
        doc: CSS pixels from the corner of the element's padding box. By default its centre.
        params:
          x: &coordinate {type: number, required: true, min: 0, max: 100000}
          y: *coordinate
      delay_ms: {type: integer, min: 0, max: 5000, default: 0, hidden: true, doc: How long the button is held.}
      repeat: {type: integer, min: 1, max: 10, default: 1, hidden: true}
      interval_ms: {type: integer, min: 0, max: 5000, default: 0, hidden: true, doc: The pause between repeats.}
      force: &force {type: boolean, default: false, hidden: true, doc: "Do not wait until the element is visible, still, enabled and uncovered."}
      page: *page
      timeout_ms: *t15
    errors: &targetErrors [invalid_target, stale_ref, ambiguous_target, timeout, dialog_open]
  browse_drag:
    summary: Drag one target onto another.
    effects: *acts
    params:
      from: &target {type: string, required: true, min: 1, max: 2000}
      to: *target
      from_position: *point
      to_position: *point
      steps: {type: integer, min: 1, max: 500, default: 10, hidden: true}
      force: *force
      page: *page
      timeout_ms: *t15
    errors: *targetErrors
  browse_type:
    summary: Replace a field's text.
    effects: *acts
    params:
      target: *target
      text: {type: string, required: true, max: 20000}
      clear: {type: boolean, default: true, summary: false appends key by key.}
      submit: {type: boolean, default: false, summary: Then press Enter.}
      page: *page
      timeout_ms: *t15
    errors: *targetErrors
  browse_press:
    summary: Press a key, such as Enter, ArrowDown or Control+A.
    effects: *acts
    params:
      key: {type: string, required: true, min: 1, max: 100}
      target: &optionalTarget {type: string, max: 2000}
      page: *page
      timeout_ms: *t15
    errors: *targetErrors
  browse_select:
    summary: Choose a select's options by value or label.
    effects: *acts
    params:
      target: *target
      values: {type: array, required: true, min: 1, max: 50, items: {type: string, max: 1000}}
      page: *page
      timeout_ms: *t15
    errors: *targetErrors
  browse_hover:
    summary: Move the pointer onto an element.
    effects: *moves
    params:
      target: *target
      position: *point
      modifiers: *modifiers
      hold_ms: {type: integer, min: 0, max: 10000, default: 0, hidden: true}
      force: *force
      page: *page
      timeout_ms: *t15
    errors: *targetErrors
  browse_scroll:
    summary: Scroll a target into view, or to an end, or by the wheel (over the target at).
    effects: *moves
    params:
      target: *optionalTarget
      to: {type: string, enum: [top, bottom]}
      delta_x: {type: integer, min: -100000, max: 100000, hidden: true}
      delta_y: {type: integer, min: -100000, max: 100000, doc: "600 by default, or 0 beside `delta_x`."}
      at: *optionalTarget
      at_position: *point
      modifiers: *modifiers
      page: *page
      timeout_ms: *t15
    errors: *targetErrors
  browse_wait:
    summary: Wait for one of text, a CSS selector or part of a URL.
    effects: *reads
    params:
      text: {type: string, max: 1000}
      selector: {type: string, max: 2000}
      url: {type: string, max: 2000}
      gone: {type: boolean, default: false, summary: Wait for it to go.}
      state: {type: string, enum: *states, hidden: true, doc: A load state to wait for first.}
      page: *page
      timeout_ms: {type: integer, min: 1, max: 120000, default: 5000}
    errors: [timeout]
  browse_eval:
    summary: Evaluate JavaScript in the page; awaits promises.
    doc: A timeout or a cancellation closes the tab, as nothing else stops the script.
    effects: *acts
    params:
      expression: {type: string, required: true, min: 1, max: 20000}
      max_chars: *chars
      page: *page
      timeout_ms: *t15
    errors: [script_error, execution_context_destroyed, browser_closed, timeout, cancelled, protocol_error]
  browse_screenshot:
    summary: Take a picture of the page.
    effects: *moves
    params:
      selector: *selector
      full_page: {type: boolean, default: false}
      path: {type: string, max: 1000, summary: A new file to save to.}
      format: {type: string, enum: [png, jpeg], hidden: true, doc: "By default what `path` ends in, else PNG."}
      quality: {type: integer, min: 0, max: 100, hidden: true, doc: For JPEG only.}
      page: *page
      timeout_ms: *t30
    errors: [too_large, path_denied]
  browse_upload:
    summary: Give files to a file input, or to the button that opens one.
    effects: *acts
    params:
      target: *target
      paths: {type: array, required: true, min: 1, max: 20, items: {type: string, min: 1, max: 2000}}
      page: *page
    errors: [file_not_found, path_denied]
  browse_downloads:
    summary: List the tab's downloads, which save themselves.
    effects: *looks
    params:
      clear: {type: boolean, default: false, hidden: true, doc: Do not list these again.}
      page: *page
  browse_dialog:
    summary: Answer an alert, confirm or prompt.
    effects: *acts
    params:
      action: {type: string, required: true, enum: [accept, dismiss]}
      prompt_text: {type: string, pointer: true, max: 10000}
      page: *page
    errors: [dialog_missing]
  browse_tabs:
    summary: Manage tabs by name.
    effects: *moves
    params:
      action: {type: string, required: true, enum: [list, new, select, close]}
      page: {type: string}
      url: *url
    errors: [no_such_page, page_limit]
  browse_history:
    summary: Go back or forward, or reload.
    effects: *moves
    params:
      action: {type: string, required: true, enum: [back, forward, reload]}
      page: *page
      timeout_ms: *t30
    errors: [navigation_failed]
  browse_console:
    summary: Read new console messages and page errors.
    effects: *reads
    params:
      level: {type: string, max: 40, summary: Such as error.}
      limit: &limit {type: integer, min: 1, max: 1000, default: 100, hidden: true}
      clear: &clear {type: boolean, default: true, hidden: true, doc: Do not show these entries again. Those that the filter left out stay.}
      page: *page
  browse_network:
    summary: Read new network requests.
    effects: *reads
    params:
      filter: {type: string, max: 500, summary: Part of the URL or type.}
      failed_only: {type: boolean, default: false}
      request: {type: integer, min: 1, summary: "Show this # with headers and body.", doc: "Credentials are withheld, and the filters do not apply."}
      method: {type: string, max: 20, hidden: true}
      status: {type: integer, min: 100, max: 599, hidden: true}
      limit: *limit
      clear: *clear
      page: *page
    errors: [not_found, path_denied]
  browse_cookies:
    summary: Get, set or clear cookies.
    doc: "`get` shows the value of an HTTP-only cookie only when it is asked for by `name`."
    effects: *acts
    params:
      action: {type: string, required: true, enum: [get, set, clear]}
      name: {type: string, max: 200}
      value: {type: string, pointer: true, max: 4000}
      url: {type: string, max: 2000, doc: "Or `domain` and `path`."}
      domain: &scope {type: string, max: 500, hidden: true}
      path: *scope
      secure: &flag {type: boolean, hidden: true}
      http_only: *flag
      same_site: {type: string, enum: [Strict, Lax, None], hidden: true}
      expires: {type: number, min: -1, hidden: true, doc: Unix seconds.}
      page: *page
  browse_close:
    summary: Close the browser, or one tab.
    effects: *moves
    params:
      page: {type: string}
      all: {type: boolean, default: false, hidden: true}
    errors: [no_such_page]
