//! The `dotglade` command.

fn main() -> std::process::ExitCode {
    dotglade::__private::command_line()
}
