//! The dusklife screensaver.

fn main() -> std::process::ExitCode {
    dusklife::main()
}
