#!/usr/bin/env bash
# Runs the manual's --exec on three drawn swipes, with LibreOffice Impress showing a talk.
# It needs Debian's libreoffice-impress, xdotool, openbox and xvfb.
set -euo pipefail
[[ ${INSIDE_XVFB:-} ]] || INSIDE_XVFB=1 exec xvfb-run --auto-servernum "$0"
cd "$(dirname "$0")/../../.."
cargo build --quiet --package kinelet-cli --package kinelet-puppet
scratch=$(mktemp -d)
trap 'kill $(jobs -p); rm -rf "$scratch"' EXIT

# Slide n is a grey of 50 n, so that one pixel of the screen tells which is shown.
namespace() { echo "xmlns:$1=\"urn:oasis:names:tc:opendocument:xmlns:${2:-$1}:1.0\""; }
{
  echo "<?xml version=\"1.0\"?><office:document $(namespace office) $(namespace style) $(namespace draw drawing)"
  echo ' office:mimetype="application/vnd.oasis.opendocument.presentation"><office:automatic-styles>'
  for n in 1 2 3 4; do
    printf '<style:style style:name="s%d" style:family="drawing-page"><style:drawing-page-properties' $n
    printf ' draw:fill="solid" draw:fill-color="#%06x"/></style:style>' $((50 * n * 0x10101))
  done
  echo '</office:automatic-styles><office:master-styles><style:master-page style:name="m"/></office:master-styles>'
  echo '<office:body><office:presentation>'
  printf '<draw:page draw:master-page-name="m" draw:style-name="s%d"/>' 1 2 3 4
  echo '</office:presentation></office:body></office:document>'
} > "$scratch/talk.fodp"
shown() {
  ffmpeg -nostdin -v error -f x11grab -draw_mouse 0 -i "$DISPLAY" -frames:v 1 -vf crop=2:2 -pix_fmt gray -f rawvideo - |
    od -An -tu1 -N1 | awk '{ print int($1 / 50 + 0.5) }'
}

openbox 2> /dev/null &
soffice "-env:UserInstallation=file://$scratch/profile" --norestore --show "$scratch/talk.fodp" &
for _ in {1..60}; do [[ $(shown) == 1 ]] || sleep 1; done
line=$(grep xdotool.key docs/command-line.md)
for step in swipe-left:2 swipe-left:3 swipe-right:2; do
  target/debug/kinelet-puppet "${step%:*}" --clean | PATH=$PWD/target/debug:$PATH bash -c "${line/\/dev\/video0/-}"
  sleep 2
  [[ $(shown) == "${step#*:}" ]] || { echo "Slide $(shown) is shown, and not ${step#*:}" >&2; exit 1; }
done
echo "The slides went 1, 2, 3, 2"
