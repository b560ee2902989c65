-- Hotfixes of the game's C#. It ships with none; a patch set replaces this file.
return {}
