//! The frame's icons, as SVG paths in a square of 24.

#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Icon {
    /// Drawn with a round pen 2 wide.
    pub lines: &'static str,
    pub solid: &'static str,
}

const fn lines(lines: &'static str) -> Icon {
    Icon { lines, solid: "" }
}

pub const HOME: Icon =
    lines("M3 11.5 L12 3.5 L21 11.5 M5.5 10 V20.5 H10 V14.5 H14 V20.5 H18.5 V10");
pub const PLAY: Icon =
    Icon { lines: "M7.5 4.5 L19.5 12 L7.5 19.5 Z", solid: "M7.5 4.5 L19.5 12 L7.5 19.5 Z" };
pub const PAUSE: Icon = Icon { lines: "M7 5 H9 V19 H7 Z M15 5 H17 V19 H15 Z", solid: "" };
pub const STOP: Icon = lines("M6 6 H18 V18 H6 Z");
pub const STEP_ON: Icon = lines("M6 6 L15 12 L6 18 Z M19 5.5 V18.5");
pub const STEP_BACK: Icon = lines("M18 6 L9 12 L18 18 Z M5 5.5 V18.5");
pub const CLEAR: Icon =
    lines("M8 20 L3.5 15.5 L14 5 L20.5 11.5 L12 20 M8 20 H20.5 M8.5 10.5 L15 17");
/// A glider.
pub const PATTERNS: Icon = Icon {
    lines: "",
    solid: "M9.3 3 h5.4 v5.4 h-5.4 Z M15.6 9.3 h5.4 v5.4 h-5.4 Z M3 15.6 h5.4 v5.4 h-5.4 Z \
            M9.3 15.6 h5.4 v5.4 h-5.4 Z M15.6 15.6 h5.4 v5.4 h-5.4 Z",
};
pub const EXPLAIN: Icon = Icon {
    lines: "M3 12 A9 9 0 0 1 21 12 A9 9 0 0 1 3 12 M9.3 9.8 C9.3 6.3 14.8 6.3 14.8 9.8 C14.8 11.8 12 11.6 12 13.6",
    solid: "M10.8 16.8 A1.2 1.2 0 0 1 13.2 16.8 A1.2 1.2 0 0 1 10.8 16.8 Z",
};
pub const KEYS: Icon = Icon {
    lines: "M2 6 H22 V18.5 H2 Z M8.5 14.8 H15.5",
    solid: "M5 9 h2 v2 h-2 Z M9 9 h2 v2 h-2 Z M13 9 h2 v2 h-2 Z M17 9 h2 v2 h-2 Z",
};
pub const MORE: Icon = lines("M4 6.5 H20 M4 12 H20 M4 17.5 H20");
pub const CLOSE: Icon = lines("M6.5 6.5 L17.5 17.5 M17.5 6.5 L6.5 17.5");
pub const LANGUAGE: Icon = lines(
    "M3 12 A9 9 0 0 1 21 12 A9 9 0 0 1 3 12 H21 M12 3 C6.8 8 6.8 16 12 21 C17.2 16 17.2 8 12 3",
);
pub const TOURS: Icon =
    Icon { lines: "M2.5 4.5 H21.5 V17 H2.5 Z M8 20.5 H16", solid: "M10 7.5 L15.5 10.8 L10 14 Z" };
pub const GUIDE: Icon = lines(
    "M12 6.5 C9 4.5 6 4.5 3 5 V18.5 C6 18 9 18 12 20 C15 18 18 18 21 18.5 V5 C18 4.5 15 4.5 12 6.5 V20",
);
pub const GRAPH: Icon = lines("M3.5 3.5 V20.5 H20.5 M7 16 L11 8 L15 13 L20.5 6");
/// An hourglass.
pub const HISTORY: Icon = lines(
    "M5.5 3 H18.5 M5.5 21 H18.5 M7.5 3 V6.5 L12 12 L7.5 17.5 V21 M16.5 3 V6.5 L12 12 L16.5 17.5 V21",
);
pub const UNDO: Icon = lines("M8.5 4.5 L4 9 L8.5 13.5 M4 9 H14.5 A5.25 5.25 0 0 1 14.5 19.5 H10");
pub const BRING_BACK: Icon =
    lines("M3.5 12 A8.5 8.5 0 1 0 6 6 L3.5 8.5 M3.5 4 V8.5 H8 M12 7.5 V12 L15 14");
pub const SURPRISE: Icon =
    lines("M10 5 L12 11 L18 13 L12 15 L10 21 L8 15 L2 13 L8 11 Z M19 3 V8 M16.5 5.5 H21.5");
pub const FIND: Icon = lines(
    "M3.5 8 V3.5 H8 M16 3.5 H20.5 V8 M20.5 16 V20.5 H16 M8 20.5 H3.5 V16 M9 12 A3 3 0 0 1 15 12 A3 3 0 0 1 9 12",
);
pub const OPEN: Icon = lines("M3 5.5 H9.5 L11.5 8 H21 V19 H3 Z");
pub const SAVE: Icon = lines("M12 3.5 V15 M7.5 10.5 L12 15 L16.5 10.5 M4 15.5 V20 H20 V15.5");
pub const COPY: Icon = lines("M9 9 H20.5 V20.5 H9 Z M5 15 H3.5 V3.5 H15 V5");
pub const LINK: Icon =
    lines("M10 7 H7 A5 5 0 0 0 7 17 H10 M14 7 H17 A5 5 0 0 1 17 17 H14 M8 12 H16");
pub const PASTE: Icon = lines("M8.5 5 H5 V21 H19 V5 H15.5 M8.5 3 H15.5 V7 H8.5 Z");
pub const PLACE: Icon =
    lines("M8.5 5 H5 V21 H19 V5 H15.5 M8.5 3 H15.5 V7 H8.5 Z M12 11 V17 M9 14 H15");
pub const PICTURE: Icon =
    lines("M3 4.5 H21 V19.5 H3 Z M3 16.5 L9 10.5 L15 16.5 L17.5 14 L21 17.5 M16 8.5 h0.1");
pub const FILM: Icon = lines("M2.5 6.5 H15.5 V17.5 H2.5 Z M15.5 10.5 L21.5 7.5 V16.5 L15.5 13.5");
pub const FULL_SCREEN: Icon =
    lines("M14.5 3.5 H20.5 V9.5 M20.5 3.5 L14 10 M9.5 20.5 H3.5 V14.5 M3.5 20.5 L10 14");
pub const POWER: Icon = lines("M12 3 V11.5 M7 6.3 A8 8 0 1 0 17 6.3");
pub const TUBE: Icon = lines(
    "M4 5 C9 3.8 15 3.8 20 5 C21.3 9.5 21.3 14.5 20 19 C15 20.2 9 20.2 4 19 C2.7 14.5 2.7 9.5 4 5 M7.5 8.5 H16.5 M7.5 12 H16.5 M7.5 15.5 H16.5",
);
pub const TURBO: Icon = lines("M13.5 2.5 L5 13.5 H11.5 L10.5 21.5 L19 10.5 H12.5 Z");
pub const LARGE_TEXT: Icon =
    lines("M10 19.5 L16 4.5 L22 19.5 M12 14.5 H20 M1.5 19.5 L4.5 12 L7.5 19.5 M2.7 17 H6.3");
pub const NEXT: Icon = lines("M4 12 H20 M14 6 L20 12 L14 18");
pub const BACK: Icon = lines("M20 12 H4 M10 6 L4 12 L10 18");
pub const UP: Icon = lines("M12 20 V4 M6 10 L12 4 L18 10");
pub const DOWN: Icon = lines("M12 4 V20 M6 14 L12 20 L18 14");

const MOUSE: &str = "M5.5 8 A5 5 0 0 1 10.5 3 H13.5 A5 5 0 0 1 18.5 8 V16 A5 5 0 0 1 13.5 21 H10.5 A5 5 0 0 1 5.5 16 Z M5.5 11.5 H18.5";
pub const MIDDLE_BUTTON: Icon = Icon { lines: MOUSE, solid: "M10 3 H14 V11.5 H10 Z" };
pub const RIGHT_BUTTON: Icon =
    Icon { lines: MOUSE, solid: "M13 3 A5.5 5.5 0 0 1 18.5 8 V11.5 H13 Z" };
pub const ESCAPE: Icon = lines("M4 4 H20 V20 H4 Z M9.5 9.5 L14.5 14.5 M14.5 9.5 L9.5 14.5");

/// The pointer, whose tip is at 2,2: its edge, and its inside.
const ARROW: &str = "M2.5 2.5 V19 L6.8 15.2 L9.6 21.5 L12.2 20.3 L9.5 14.2 H15 Z";
pub const POINTER: [Icon; 2] = [lines(ARROW), Icon { lines: "", solid: ARROW }];

pub const COMPARE: Icon =
    lines("M1.5 8 H7 V16 H1.5 Z M9.3 8 H14.7 V16 H9.3 Z M17 8 H22.5 V16 H17 Z");
pub const STOPWATCH: Icon = lines(
    "M4.5 13.5 A7.5 7.5 0 0 1 19.5 13.5 A7.5 7.5 0 0 1 4.5 13.5 M12 13.5 L14.5 10 M9.5 2.5 H14.5 M12 2.5 V6",
);
pub const CHALLENGES: Icon = lines("M5.5 21 V3.5 M5.5 4.5 H19.5 L16 9 L19.5 13.5 H5.5");
pub const HINT: Icon = lines(
    "M9.5 16.5 C9.5 13.5 6 12.5 6 8.8 A6 6 0 0 1 18 8.8 C18 12.5 14.5 13.5 14.5 16.5 Z M10 20.5 H14",
);
pub const RECORD: Icon = Icon {
    lines: "M3 12 A9 9 0 0 1 21 12 A9 9 0 0 1 3 12",
    solid: "M7.5 12 A4.5 4.5 0 0 1 16.5 12 A4.5 4.5 0 0 1 7.5 12 Z",
};
pub const LIMIT_FLASHING: Icon = lines("M20 14.5 A8.5 8.5 0 1 1 9.5 4 A7 7 0 0 0 20 14.5 Z");
pub const PHONE: Icon = lines("M6.5 2.5 H17.5 V21.5 H6.5 Z M10.5 18 H13.5");
pub const TICK: Icon = lines("M4 12.5 L9.5 18 L20 6");
