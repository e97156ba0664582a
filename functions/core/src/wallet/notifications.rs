//! What the wallet tells its players.

use serde::{Deserialize, Serialize};
use strum::VariantNames;
use utoipa::ToSchema;

use super::events::WalletEvent;
use crate::area::{Notice, NotificationContent, Sender, Wording};

#[derive(Serialize, Deserialize, VariantNames)]
#[serde(tag = "type", rename_all = "snake_case", rename_all_fields = "camelCase")]
#[strum(serialize_all = "snake_case")]
pub(super) enum Content {
    WalletAdjusted { amount_cents: i64 },
}

/// The money that a notification concerns.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub(super) struct AboutWallet {
    /// Negative when money left the wallet.
    #[schema(nullable = false)]
    amount_cents: Option<i64>,
}

impl NotificationContent for Content {
    type Event = WalletEvent;
    type About = AboutWallet;

    fn notices(event: WalletEvent) -> Vec<Notice<Self>> {
        match event {
            WalletEvent::Adjusted { uid, amount_cents, .. } => {
                vec![Notice::to(uid, Self::WalletAdjusted { amount_cents })]
            }
            WalletEvent::Changed { .. } => Vec::new(),
        }
    }

    fn rings(_: &Notice<Self>, _: &WalletEvent) -> bool {
        true
    }

    fn sender(notice: &Notice<Self>, _: &WalletEvent) -> Sender {
        match notice.content {
            Self::WalletAdjusted { .. } => Sender::NoOtherPlayer,
        }
    }

    fn wording(self, _: Option<&str>) -> Wording<AboutWallet> {
        let Self::WalletAdjusted { amount_cents } = self;
        let amount = dollars(amount_cents.abs());
        let (title, message) = match amount_cents > 0 {
            true => ("Money added", format!("{amount} was added to your wallet.")),
            false => ("Money taken out", format!("{amount} was taken out of your wallet.")),
        };
        Wording { title, message, about: AboutWallet { amount_cents: Some(amount_cents) } }
    }
}

/// An amount of 0 or more, as players read it.
pub fn dollars(cents: i64) -> String {
    format!("${}.{:02}", cents / 100, cents % 100)
}
