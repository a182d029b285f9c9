//! The way of an edge between two measured cards: straight lines and round corners.

/// Cards closer than this are neighbours, with nothing between them.
const NEAR: f64 = 90.0;
const RADIUS: f64 = 9.0;
/// The free lane above all columns.
const TOP_LANE: f64 = 8.0;

pub type Point = (f64, f64);

#[derive(Clone, Copy, PartialEq)]
pub struct Anchor {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
    /// The sides of its column.
    pub column: (f64, f64),
    /// The height at which an edge should meet it, if it minds.
    pub level: Option<f64>,
}

impl Anchor {
    fn meeting(&self, other: &Anchor) -> f64 {
        let straight =
            other.level.filter(|level| (self.top + 20.0..self.bottom - 20.0).contains(level));
        self.level.or(straight).unwrap_or(self.top + 34.0)
    }
}

/// `lane` keeps parallel edges apart.
pub fn route(from: &Anchor, to: &Anchor, lane: usize) -> Vec<Point> {
    let (start, end, shift) = (from.meeting(to), to.meeting(from), (lane % 3) as f64 * 5.0);
    if from.column == to.column {
        let (middle, side) = (
            from.left.max(to.left).midpoint(from.right.min(to.right)),
            from.column.0 - 8.0 - shift,
        );
        let (is_pill, gap, far_side) =
            (from.bottom - from.top < 40.0, to.top - from.bottom, from.column.1 + 15.0);
        return match (0.0..NEAR).contains(&gap) && !(is_pill && gap > 45.0) {
            true => vec![(middle, from.bottom), (middle, to.top)],
            // A pill's left side is taken by the edge that comes in.
            false if is_pill => {
                vec![(from.right, start), (far_side, start), (far_side, end), (to.right, end)]
            }
            false => vec![(from.left, start), (side, start), (side, end), (to.left, end)],
        };
    }
    let (exit, entry) = (from.column.1 + 12.0 + shift, to.column.0 - 26.0 + shift);
    match (0.0..NEAR).contains(&(to.column.0 - from.column.1)) {
        true if (start - end).abs() < RADIUS => vec![(from.right, end), (to.left, end)],
        true => vec![(from.right, start), (exit, start), (exit, end), (to.left, end)],
        false => {
            let (top, entry) = (TOP_LANE + shift / 2.0, entry.max(4.0));
            vec![
                (from.right, start),
                (exit, start),
                (exit, top),
                (entry, top),
                (entry, end),
                (to.left, end),
            ]
        }
    }
}

/// The points as an SVG path.
pub fn path(points: &[Point]) -> String {
    let towards = |corner: Point, other: Point| {
        let length = (other.0 - corner.0).hypot(other.1 - corner.1).max(1.0);
        let share = RADIUS.min(length / 2.0) / length;
        format!(
            "{:.1} {:.1}",
            corner.0 + (other.0 - corner.0) * share,
            corner.1 + (other.1 - corner.1) * share
        )
    };
    let corners = points.windows(3).map(|at| {
        format!(
            "L{} Q{:.1} {:.1} {}",
            towards(at[1], at[0]),
            at[1].0,
            at[1].1,
            towards(at[1], at[2])
        )
    });
    let (first, last) = (points[0], points[points.len() - 1]);
    format!(
        "M{:.1} {:.1} {} L{:.1} {:.1}",
        first.0,
        first.1,
        corners.collect::<Vec<_>>().join(" "),
        last.0,
        last.1
    )
}
