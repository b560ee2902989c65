#!/bin/sh
# Usage: publish-unity-branch.sh PACKAGE_FOLDER REPOSITORY_URL [BRANCH]
# Commits the assembled package to a branch of its own, which Unity installs from REPOSITORY_URL#BRANCH.
set -eu

package=$(cd "$1" && pwd)
url=$2
branch=${3:-upm}
GIT_DIR=$(mktemp -d)
trap 'rm -rf "$GIT_DIR"' EXIT
export GIT_DIR GIT_WORK_TREE="$package"

git init --quiet
# A project's lock file names a commit, so the branch keeps its history.
if [ -n "$(git ls-remote --heads "$url" "$branch")" ]; then
    git fetch --quiet "$url" "$branch"
    git reset --quiet --soft FETCH_HEAD
fi
git -C "$package" add --all --force
version=$(sed -n 's/.*"version": "\(.*\)".*/\1/p' "$package/package.json")
git -c user.name="Tidelock contributors" -c user.email=release@tidelock.invalid \
    commit --quiet --allow-empty --message "Release $version"
git push --quiet "$url" "HEAD:refs/heads/$branch"
