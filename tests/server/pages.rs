//! The files of the web game and the API viewer.

use std::io::Read;
use std::path::Path;

use crate::support::*;

/// Each file of the page that a browser may ask for, by its path under `/assets/`.
fn sources() -> Vec<(String, Vec<u8>)> {
    let root = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src/web"));
    let (mut paths, mut files) = (vec![root.to_owned()], Vec::new());
    while let Some(path) = paths.pop() {
        let name = path.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|file| file.unwrap().path()));
        } else if name != "tsconfig.json" && !name.ends_with(".d.ts") {
            files.push((name, std::fs::read(&path).unwrap()));
        }
    }
    assert!(files.len() > 50);
    files
}

fn gunzip(reply: &Reply) -> Vec<u8> {
    assert_eq!(reply.header("content-encoding"), "gzip");
    let mut plain = Vec::new();
    flate2::read::GzDecoder::new(&reply.bytes[..]).read_to_end(&mut plain).unwrap();
    plain
}

#[test]
fn every_file_is_served_byte_for_byte_with_a_tag_of_its_own() {
    let server = App::new();
    let browser = server.with("accept-encoding", "gzip, br");
    let mut other_tag = String::new();
    for (name, source) in sources() {
        let path = format!("/assets/{name}");
        let plain = server.with("if-none-match", &other_tag).get(&path);
        assert!(plain.bytes == source && gunzip(&browser.get(&path)) == source, "{name}");
        assert_eq!(
            ["cache-control", "vary"].map(|name| plain.header(name)),
            ["no-cache", "accept-encoding"]
        );
        let revalidated = browser.with("if-none-match", plain.header("etag")).get(&path);
        assert_eq!((revalidated.status, revalidated.text.as_str()), (304, ""));
        other_tag = plain.header("etag").to_owned();
    }
}

#[test]
fn both_documents_have_a_strict_policy_and_link_only_to_what_is_served() {
    let server = App::new();
    for (path, styles) in [("/", "'self'"), ("/docs", "'self' 'unsafe-inline'")] {
        let page = server.get(path);
        let policy = format!("default-src 'none'; script-src 'self'; style-src {styles};");
        assert!(page.header("content-security-policy").starts_with(&policy));
        let links: Vec<_> = ["href=\"", "src=\""]
            .iter()
            .flat_map(|attribute| page.text.split(attribute).skip(1))
            .map(|rest| rest.split('"').next().unwrap())
            .collect();
        assert!(links.len() > 5);
        for link in links {
            server.get(&format!("/{link}")).expect(200);
        }
    }
    for (file, text) in [("license", "Apache License"), ("notice", "SmartBear")] {
        assert!(server.get(&format!("/assets/swagger-ui-{file}.txt")).text.contains(text));
    }
    assert_eq!(server.get("/docs/").header("location"), "../docs");
}

#[test]
fn a_pasted_link_has_a_picture_at_an_absolute_address() {
    let picture =
        |page: &str| format!("\"og:image\" content=\"{page}assets/pictures/preview.png\"");
    let server = App::new();
    let asked = server.with("host", "games.example").get("/");
    assert!(asked.text.contains(&picture("http://games.example/")));
    assert_eq!(asked.header("content-type"), "text/html; charset=utf-8");
    assert_eq!(server.with("if-none-match", asked.header("etag")).get("/").status, 304);
    assert!(server.with("host", "a\"><script>").get("/").text.contains(&picture("")));
    let public = App::open(builder().public_url("https://example.org/play"));
    assert!(public.get("/").text.contains(&picture("https://example.org/play/")));
}

#[test]
fn the_viewer_is_gzipped_for_whoever_accepts_that() {
    let server = App::new();
    let get = |offer| server.with("accept-encoding", offer).get("/assets/swagger-ui-bundle.js");
    let plain = get("identity").bytes;
    for offer in ["gzip, br", "br;q=1.0, GZIP; q=0.5"] {
        let reply = get(offer);
        assert!(gunzip(&reply) == plain && reply.bytes.len() < plain.len() / 3, "{offer}");
    }
    for offer in ["br", "gzip;q=0", "deflate, gzip; q=0.000"] {
        assert!(get(offer).bytes == plain, "{offer}");
    }
}

#[test]
fn nothing_outside_the_page_is_served() {
    let server = App::new();
    let outside = concat!(env!("CARGO_MANIFEST_DIR"), "/eslint.config.js").replace(' ', "%20");
    let names = ["../../eslint.config.js", "..%2f..%2feslint.config.js", "tsconfig.json", "%ff"];
    for name in names.into_iter().chain([&outside.replace('\\', "/")[..]]) {
        server.get(&format!("/assets/{name}")).fails(404, "route_not_found");
    }
}
