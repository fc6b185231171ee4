//! Makes Ctrl-C and `kill` wait until temporary files and outside programs are gone.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, Once, PoisonError};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

const TICK: Duration = Duration::from_millis(20);

#[derive(Default)]
struct State {
    holders: Mutex<usize>,
    released: Arc<AtomicBool>,
    pending: Arc<AtomicUsize>,
}

static STATE: LazyLock<State> = LazyLock::new(|| {
    let state = State::default();
    for signal in [SIGINT, SIGTERM] {
        // With no handler the targets are still safe, and only what is temporary may stay.
        let _ = signal_hook::flag::register_conditional_default(signal, state.released.clone())
            .and_then(|_| signal_hook::flag::register_usize(signal, state.pending.clone(), signal as usize));
    }
    state
});

/// While one of these lives, Ctrl-C and `kill` wait. At all other times they end the process at once.
pub struct HeldSignals(());

impl HeldSignals {
    pub fn hold() -> Self {
        let mut holders = STATE.holders.lock().unwrap_or_else(PoisonError::into_inner);
        *holders += 1;
        STATE.released.store(false, Ordering::SeqCst);
        HeldSignals(())
    }

    pub fn arrived(&self) -> bool {
        STATE.pending.load(Ordering::SeqCst) != 0
    }
}

impl Drop for HeldSignals {
    fn drop(&mut self) {
        let mut holders = STATE.holders.lock().unwrap_or_else(PoisonError::into_inner);
        *holders -= 1;
        if *holders == 0 {
            STATE.released.store(true, Ordering::SeqCst);
            if self.arrived() {
                let _ = signal_hook::low_level::emulate_default_handler(
                    STATE.pending.load(Ordering::SeqCst) as i32
                );
            }
        }
    }
}

/// Call this before any outside program starts. From then on a signal ends those programs first.
pub fn guard_outside_programs() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        let signals = HeldSignals::hold();
        // If the thread cannot start, the hold is dropped and signals act as usual.
        let _ = std::thread::Builder::new().spawn(move || {
            while !signals.arrived() {
                std::thread::sleep(TICK);
            }
            gamecert::outside::end_all();
        });
    });
}
