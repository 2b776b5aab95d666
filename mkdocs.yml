site_name: beanwidgets
# Pages lie side by side, so that a picture's path is the same here as in the repository.
use_directory_urls: false
theme:
  name: readthedocs
  highlightjs: false
validation:
  omitted_files: warn
  anchors: warn
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            show_root_heading: true
            show_source: false
            show_bases: false
            inherited_members: true
            merge_init_into_class: true
nav:
  - Home: index.md
  - For teachers:
      - Teacher's guide: teachers-guide.md
      - Guía docente: guia-docente.md
      - The classroom kit: classroom.md
      - A live class: rooms.md
      - Classes and the gradebook: term.md
      - A web site: site.md
      - The bot workshop: workshop.md
      - A league: league.md
      - Tests: tests.md
      - Rooms on a school's network: school.md
      - Privacy and limits in a room: room-safety.md
      - Lessons: lessons.md
      - Practice: practice.md
      - The sampler: sampler.md
      - Marks: marks.md
      - Class data: class-data.md
      - Writing a lesson: writing-lessons.md
      - Languages: languages.md
      - Playing: playing.md
      - The games: rules.md
  - For notebook users:
      - Games and boards: api.md
      - Looking inside a game: inspecting.md
      - Probability: probability.md
      - Forecasts: forecasts.md
      - Game review: review.md
      - The strategy lab: lab.md
      - Moon Beans strategy: strategy.md
      - Your own rules: own-games.md
      - Exercises and quizzes: exercises.md
      - Rooms in Python: room-api.md
      - Hosts: hosts.md
      - Files and limits: files.md
      - Reference: reference.md
  - For maintainers:
      - Architecture: architecture.md
      - Adding to beanwidgets: extending.md
      - Checks and tools: testing.md
      - Translating: translating.md
      - Figures: figures.md
