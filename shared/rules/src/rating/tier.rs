//! The named bands of rating.

use strum::IntoStaticStr;

/// A band of ratings, with the name, icon and colour that apps show for it.
///
/// ```
/// use parlor_rules::rating::Tier;
///
/// assert_eq!(Tier::of(1399).name(), "Silver");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, IntoStaticStr)]
pub enum Tier {
    /// Below 1000.
    Novice,
    /// From 1000, where everyone starts.
    Bronze,
    /// From 1200.
    Silver,
    /// From 1400.
    Gold,
    /// From 1600.
    Diamond,
    /// From 1800.
    Master,
    /// From 2000.
    Grandmaster,
}

impl Tier {
    /// The tier that holds `rating`.
    pub const fn of(rating: u32) -> Self {
        match rating {
            ..1000 => Self::Novice,
            1000..1200 => Self::Bronze,
            1200..1400 => Self::Silver,
            1400..1600 => Self::Gold,
            1600..1800 => Self::Diamond,
            1800..2000 => Self::Master,
            2000.. => Self::Grandmaster,
        }
    }

    /// The name, capitalised.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// One emoji.
    pub const fn icon(self) -> &'static str {
        self.look().0
    }

    /// A CSS colour, `#RRGGBB`.
    pub const fn color(self) -> &'static str {
        self.look().1
    }

    const fn look(self) -> (&'static str, &'static str) {
        match self {
            Self::Novice => ("🌱", "#8B4513"),
            Self::Bronze => ("🥉", "#CD7F32"),
            Self::Silver => ("🥈", "#C0C0C0"),
            Self::Gold => ("🥇", "#FFD700"),
            Self::Diamond => ("💎", "#00CED1"),
            Self::Master => ("👑", "#9370DB"),
            Self::Grandmaster => ("🏆", "#FF4500"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tier_starts_exactly_at_its_threshold() {
        let names = ["Novice", "Bronze", "Silver", "Gold", "Diamond", "Master", "Grandmaster"];
        for (threshold, pair) in (1000..).step_by(200).zip(names.windows(2)) {
            assert_eq!([Tier::of(threshold - 1).name(), Tier::of(threshold).name()], pair);
        }
    }
}
