//! Previews a web export on this machine.

use std::fs::File;
use std::net::Ipv4Addr;
use std::path::Path;
use std::thread;

use dotglade_assets::{Problem, Problems};
use tiny_http::{Header, Method, Request, Response, ResponseBox, Server};
use walkdir::WalkDir;

use super::web::PAGE;
use crate::say;

/// Serves `folder` on loopback until the process is ended.
pub(super) fn serve(folder: &Path, port: u16) -> Result<(), Problems> {
    let server = listen(port)?;
    say(format!("Play it at http://{}/ and stop with Ctrl+C", server.server_addr()));
    answer_all(&server, folder);
    Ok(())
}

fn listen(port: u16) -> Result<Server, Problem> {
    Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        Problem::new("", format!("cannot serve on port {port}: {error}. Name another with --port"))
    })
}

fn answer_all(server: &Server, folder: &Path) {
    thread::scope(|threads| {
        for request in server.incoming_requests() {
            threads.spawn(move || {
                let response = answer(&request, folder);
                // A browser that has gone is no fault of the server's.
                request.respond(response).unwrap_or_default();
            });
        }
    });
}

fn answer(request: &Request, folder: &Path) -> ResponseBox {
    let refuse = |status: u16, why| Response::from_string(why).with_status_code(status).boxed();
    if !is_addressed_here(request) {
        return refuse(403, "This preview answers only to 127.0.0.1 and localhost.");
    }
    if !matches!(request.method(), Method::Get | Method::Head) {
        return refuse(405, "This preview only gives files.");
    }
    let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
    let name = if path.is_empty() { PAGE } else { path };
    let Some(file) = open(folder, name) else { return refuse(404, "There is no such file.") };
    let headers = [("Content-Type", content_type(name)), ("Cache-Control", "no-store")];
    let headers = headers.into_iter().flat_map(|(field, value)| Header::from_bytes(field, value));
    headers.fold(Response::from_file(file), Response::with_header).boxed()
}

/// Any site could otherwise read the game, by pointing a name of its own at this machine.
fn is_addressed_here(request: &Request) -> bool {
    let mut hosts = request.headers().iter().filter(|header| header.field.equiv("Host"));
    hosts.all(|host| {
        matches!(host.value.as_str().split(':').next(), Some("127.0.0.1" | "localhost"))
    })
}

/// The name is looked for among the folder's files and never made into a path, and a link is no
/// file, so nothing leads outside.
fn open(folder: &Path, name: &str) -> Option<File> {
    let mut files =
        WalkDir::new(folder).into_iter().flatten().filter(|it| it.file_type().is_file());
    let found = files.find(|file| file.path().strip_prefix(folder) == Ok(Path::new(name)))?;
    File::open(found.path()).ok()
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("txt") => "text/plain; charset=utf-8",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::io::{Read, Write};
    use std::net::TcpStream;

    use super::*;

    #[test]
    fn only_the_folder_is_served_and_only_to_this_machine() {
        let around = tempfile::tempdir().unwrap();
        let (folder, outside) = (around.path().join("out"), around.path().join("outside.txt"));
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join(PAGE), "the page").unwrap();
        fs::write(folder.join("game.wasm"), "the program").unwrap();
        fs::write(&outside, "not the game's").unwrap();
        #[cfg(unix)]
        std::os::unix::fs::symlink(&outside, folder.join("link.txt")).unwrap();

        let server = listen(0).unwrap();
        let address = server.server_addr().to_ip().unwrap();
        assert!(address.ip().is_loopback());
        assert!(listen(address.port()).is_err_and(|problem| problem.cause.contains("--port")));
        thread::spawn(move || answer_all(&server, &folder));
        let ask = |line: &str, host: &str| {
            let (mut stream, mut answer) = (TcpStream::connect(address).unwrap(), String::new());
            write!(stream, "{line} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
            stream.read_to_string(&mut answer).unwrap();
            answer
        };

        assert!(ask("GET /?webgl2", "localhost:8000").ends_with("the page"));
        let program = ask("GET /game.wasm?12ab", "127.0.0.1");
        assert!(program.contains("application/wasm") && program.ends_with("the program"));
        let absolute = format!("/{}", outside.display());
        for path in
            ["/../outside.txt", "/%2e%2e/outside.txt", "/..\\outside.txt", "/link.txt", &absolute]
        {
            assert!(ask(&format!("GET {path}"), "localhost").contains(" 404 "), "{path}");
        }
        assert!(ask("GET /", "localhost.example").contains(" 403 "));
        assert!(ask("DELETE /", "localhost").contains(" 405 "));
    }
}
