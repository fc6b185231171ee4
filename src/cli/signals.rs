//! Makes Ctrl-C, `kill` and a hang-up wait until temporary files and external programs are gone.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, Once, PoisonError};
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

const TICK: Duration = Duration::from_millis(20);
const LONGEST_WAIT: Duration = Duration::from_secs(5);

#[derive(Default)]
struct State {
    holders: Mutex<usize>,
    released: Arc<AtomicBool>,
    pending: Arc<AtomicUsize>,
}

static STATE: LazyLock<State> = LazyLock::new(|| {
    let state = State::default();
    for signal in [SIGINT, SIGTERM].into_iter().chain(from_the_terminal()) {
        // With no handler the targets are still safe, and only what is temporary may stay.
        let _ = signal_hook::flag::register_conditional_default(signal, state.released.clone())
            .and_then(|_| signal_hook::flag::register_usize(signal, state.pending.clone(), signal as usize));
    }
    state
});

/// SIGHUP and SIGQUIT, unless the process was started to ignore them, as by `nohup`.
#[cfg(unix)]
fn from_the_terminal() -> Vec<i32> {
    use std::io::IsTerminal;

    use signal_hook::consts::{SIGHUP, SIGQUIT};

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask =
        status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let is_heeded = |&signal: &i32| match mask {
        Some(ignored) => ignored >> (signal - 1) & 1 == 0,
        // Only Linux has that file. But `nohup` leaves no output on the terminal.
        None => signal == SIGQUIT || std::io::stdout().is_terminal() || std::io::stderr().is_terminal(),
    };
    [SIGHUP, SIGQUIT].into_iter().filter(is_heeded).collect()
}

#[cfg(not(unix))]
fn from_the_terminal() -> Vec<i32> {
    vec![]
}

/// While one of these lives, the signals wait. At all other times they end the process at once.
pub struct HeldSignals(());

impl HeldSignals {
    pub fn hold() -> Self {
        let mut holders = STATE.holders.lock().unwrap_or_else(PoisonError::into_inner);
        *holders += 1;
        STATE.released.store(false, Ordering::SeqCst);
        HeldSignals(())
    }

    pub fn arrived(&self) -> bool {
        arrived()
    }
}

impl Drop for HeldSignals {
    fn drop(&mut self) {
        let mut holders = STATE.holders.lock().unwrap_or_else(PoisonError::into_inner);
        *holders -= 1;
        if *holders == 0 {
            STATE.released.store(true, Ordering::SeqCst);
            obey_pending();
        }
    }
}

/// Whether a signal is being kept waiting.
pub fn arrived() -> bool {
    LazyLock::get(&STATE).is_some_and(|state| state.pending.load(Ordering::SeqCst) != 0)
}

/// For a holder that writes to a pipe, which may never be read. From now on no signal waits for long.
pub fn limit_the_wait() {
    let _ = std::thread::Builder::new().spawn(|| {
        while !arrived() {
            std::thread::sleep(TICK);
        }
        std::thread::sleep(LONGEST_WAIT);
        obey_pending();
    });
}

/// Ends the process by the signal that has been kept waiting, if there is one.
pub fn obey_pending() {
    let signal = LazyLock::get(&STATE).map_or(0, |state| state.pending.load(Ordering::SeqCst));
    if signal != 0 {
        let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
}

/// Call this before any external program starts. From then on a signal ends those programs first.
pub fn guard_external_programs() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        let signals = HeldSignals::hold();
        // If the thread cannot start, the hold is dropped and signals act as usual.
        let _ = std::thread::Builder::new().spawn(move || {
            while !signals.arrived() {
                std::thread::sleep(TICK);
            }
            gamecert::external::end_all();
        });
    });
}
