#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gamecert_fuzz::reply(bytes));
