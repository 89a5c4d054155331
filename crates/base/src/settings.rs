//! The one way in which the libraries take options: a struct with defaults, and a setter for each field.

/// A number that is outside what its setting allows.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("the {name} is {found}, but must be {allowed}")]
pub struct BadSetting {
    name: &'static str,
    found: f64,
    allowed: &'static str,
}

impl BadSetting {
    /// Refuses a setting that is given and is not valid. `allowed` says in words what is.
    pub fn check(
        name: &'static str,
        found: Option<f64>,
        is_valid: fn(f64) -> bool,
        allowed: &'static str,
    ) -> Result<Option<f64>, Self> {
        match found {
            Some(found) if !is_valid(found) => Err(Self { name, found, allowed }),
            _ => Ok(found),
        }
    }
}

/// Gives a struct of options a setter for each listed field, as in `Options::default().seed(7)`.
#[macro_export]
macro_rules! setters {
    ($options:ty { $($field:ident: $value:ty),* $(,)? }) => {
        impl $options {$(
            #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
            #[must_use]
            pub fn $field(mut self, $field: $value) -> Self {
                self.$field = $field.into();
                self
            }
        )*}
    };
}
