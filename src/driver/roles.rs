//! The conventions by which a hypergraph can be played, and the names that they give to the two sides.

use gamecert_check::convention;
use gamecert_check::game::Side;
use serde::{Serialize, Serializer};

use crate::base::error::InputError;
use crate::base::named::named_enum;
use crate::base::text::quoted;

named_enum! {
    /// docs/conventions.md has the rules.
    ///
    /// ```
    /// let mut request = gamecert::Request::default();
    /// request.rules.convention = Some("avoider-enforcer".parse()?);
    /// request.set_player("enforcer")?;
    /// assert_eq!(request.solve("mnk:3,3,3", &Default::default())?.sentence, "Enforcer wins.");
    /// # Ok::<(), gamecert::SolveError>(())
    /// ```
    pub enum Convention as "conventions" {
        MakerBreaker = "maker-breaker",
        MakerMaker = "maker-maker",
        AvoiderEnforcer = "avoider-enforcer",
        AvoiderAvoider = "avoider-avoider",
        WaiterClient = "waiter-client",
        ClientWaiter = "client-waiter",
    }
}

named_enum! {
    /// A side, as a convention names it.
    pub enum Role as "roles" {
        Maker = "maker",
        Breaker = "breaker",
        Staller = "staller",
        Dominator = "dominator",
        Avoider = "avoider",
        Enforcer = "enforcer",
        First = "first",
        Second = "second",
        Client = "client",
        Waiter = "waiter",
    }
}

impl Convention {
    /// The checker's name for it. `None` for the two that are positional games as they stand.
    pub(crate) fn own_kind(self) -> Option<convention::Convention> {
        match self {
            Convention::MakerBreaker | Convention::MakerMaker => None,
            Convention::AvoiderEnforcer => Some(convention::Convention::AvoiderEnforcer),
            Convention::AvoiderAvoider => Some(convention::Convention::AvoiderAvoider),
            Convention::WaiterClient => Some(convention::Convention::WaiterClient),
            Convention::ClientWaiter => Some(convention::Convention::ClientWaiter),
        }
    }
}

impl Role {
    /// Maker stands for the role whose stones fill the sets, or for the first of two such.
    pub fn side(self) -> Side {
        use Role::*;
        match self {
            Maker | Staller | Avoider | First | Client => Side::Maker,
            Breaker | Dominator | Enforcer | Second | Waiter => Side::Breaker,
        }
    }

    pub(crate) fn of(convention: convention::Convention, side: Side) -> Role {
        convention.role(side).parse().expect("each of the checker's roles is listed")
    }

    pub(crate) fn in_domination(side: Side) -> Role {
        [Role::Staller, Role::Dominator][side as usize]
    }
}

impl Serialize for Role {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// A side as a user names it. Whether the game has a role of that name is known only once it is loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SideName {
    pub(crate) typed: String,
    pub(crate) role: Role,
}

impl std::str::FromStr for SideName {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        let typed = name.trim().to_lowercase();
        let role = match typed.as_str() {
            "black" | "0" | "rat" => Role::Maker,
            "white" | "1" | "python" => Role::Breaker,
            role => role.parse().map_err(|_| {
                InputError::new(format!(
                    "the sides are maker (or black) and breaker (or white), or 0 and 1, or the roles of a convention, \
                     such as avoider or waiter; {} is none of them",
                    quoted(name)
                ))
            })?,
        };
        Ok(SideName { typed, role })
    }
}

/// The roles that one game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cast {
    /// Maker and Breaker, who also stand for the players of games that are not positional.
    Usual,
    /// Those, and Staller and Dominator.
    Domination,
    Of(convention::Convention),
}

impl Cast {
    /// The side, unless its name belongs to another convention.
    pub fn side(self, setting: &str, SideName { typed, role }: &SideName) -> Result<Side, InputError> {
        let (side, refuse) =
            (role.side(), |why: String| InputError::new(format!("the setting `{setting}={typed}` {why}")));
        let home = match (self, role) {
            (Cast::Of(convention), _) if *role == Role::of(convention, side) => return Ok(side),
            (Cast::Of(convention), _) => {
                let [one, other] =
                    [convention.named_first(), !convention.named_first()].map(|it| Role::of(convention, it));
                return Err(refuse(format!(
                    "names no role of {}, whose roles are {one} and {other}",
                    convention.noun()
                )));
            }
            (_, Role::Maker | Role::Breaker) | (Cast::Domination, Role::Staller | Role::Dominator) => {
                return Ok(side);
            }
            (_, Role::Staller | Role::Dominator) => "a domination game that is played as Maker-Breaker",
            (_, Role::Avoider | Role::Enforcer) => "the convention avoider-enforcer",
            (_, Role::First | Role::Second) => "the convention avoider-avoider",
            (_, Role::Client | Role::Waiter) => "the conventions waiter-client and client-waiter",
        };
        Err(refuse(format!("names a role of {home}, and not of this game")))
    }
}
